/** Lets people choose a schedule in words, and says a stored one in words. */
@NullMarked
package dev.sluice.desktop.ui.schedule;

import org.jspecify.annotations.NullMarked;
