/** Converts the pipeline configurations of Datris into a bundle, and lists what cannot be carried over. */
@NullMarked
package dev.sluice.domain.datris;

import org.jspecify.annotations.NullMarked;
