/** The values that go in and come out. All are immutable, and all are API. */
@NullMarked
package io.promptrank.document;

import org.jspecify.annotations.NullMarked;
