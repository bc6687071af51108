/** Finds the chains of operations whose values are parts of the wanted values: text, numbers and times. */
@NullMarked
package dev.sluice.domain.repair.learn.piece;

import org.jspecify.annotations.NullMarked;
