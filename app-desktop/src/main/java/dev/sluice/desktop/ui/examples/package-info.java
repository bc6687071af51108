/** A grid of records in which a person types what cells should be, and Sluice learns the steps that fill in the rest. */
@NullMarked
package dev.sluice.desktop.ui.examples;

import org.jspecify.annotations.NullMarked;
