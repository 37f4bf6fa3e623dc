/** CSV as people save it, and events as CSV. Not API. */
@NullMarked
package io.promptrank.record.csv;

import org.jspecify.annotations.NullMarked;
