/** The dialogs and inputs about the catalogue that more than one screen uses. */
@NullMarked
package dev.sluice.desktop.ui.catalog;

import org.jspecify.annotations.NullMarked;
