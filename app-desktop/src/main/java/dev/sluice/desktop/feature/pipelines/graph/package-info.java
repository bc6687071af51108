/** A pipeline's definition seen as a graph, and the edits to it. Edits change the JSON in place, so what they do not touch keeps its order and its digits. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.graph;

import org.jspecify.annotations.NullMarked;
