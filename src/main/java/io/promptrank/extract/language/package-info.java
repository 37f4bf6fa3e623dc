/** What differs from one language to another: tags, stop words and plurals. Not API. */
@NullMarked
package io.promptrank.extract.language;

import org.jspecify.annotations.NullMarked;
