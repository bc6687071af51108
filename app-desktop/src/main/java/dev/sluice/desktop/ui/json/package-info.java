/** Shows and edits JSON, highlighted, with ranges marked. */
@NullMarked
package dev.sluice.desktop.ui.json;

import org.jspecify.annotations.NullMarked;
