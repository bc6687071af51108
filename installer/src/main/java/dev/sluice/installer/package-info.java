/** Turns a built checkout into the packages that people install. None of it is shipped. */
@NullMarked
package dev.sluice.installer;

import org.jspecify.annotations.NullMarked;
