/** Adds steps to a draft that are learned from what a person types for a field in the first rows of the sample. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.examples;

import org.jspecify.annotations.NullMarked;
