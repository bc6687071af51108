/** Dialogs about the catalogue that more than one screen opens. */
@NullMarked
package dev.sluice.desktop.ui.catalog;

import org.jspecify.annotations.NullMarked;
