/** An evaluation as tables, JSON and charts. Not API. */
@NullMarked
package io.promptrank.lab.report;

import org.jspecify.annotations.NullMarked;
