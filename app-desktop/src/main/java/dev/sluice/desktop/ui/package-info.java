/** What every feature of the console is built from: the screen contract, navigation, dialogs and submissions. */
@NullMarked
package dev.sluice.desktop.ui;

import org.jspecify.annotations.NullMarked;
