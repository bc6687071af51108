/** Runs work off the UI thread and delivers its results on it. No other package of the console uses threads. */
@NullMarked
package dev.sluice.desktop.ui.work;

import org.jspecify.annotations.NullMarked;
