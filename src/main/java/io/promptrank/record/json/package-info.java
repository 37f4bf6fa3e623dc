/** JSON within limits, and a record's fields by path. Not API. */
@NullMarked
package io.promptrank.record.json;

import org.jspecify.annotations.NullMarked;
