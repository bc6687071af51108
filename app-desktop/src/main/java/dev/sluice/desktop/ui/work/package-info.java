/** Takes work off the UI thread and brings its results back. Nothing else in the console knows about threads. */
@NullMarked
package dev.sluice.desktop.ui.work;

import org.jspecify.annotations.NullMarked;
