/** What every reader shares: its settings, its faults, and bytes as text. Not API. */
@NullMarked
package io.promptrank.record.input;

import org.jspecify.annotations.NullMarked;
