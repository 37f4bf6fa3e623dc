/**
 * Health, metrics and the extraction API over HTTP. Jetty's threads only read and write, and never
 * wait for a document or a client. Not API.
 */
@NullMarked
package io.promptrank.http;

import org.jspecify.annotations.NullMarked;
