/** Draws a draft as a graph, and edits it by mouse and by keyboard. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.canvas;

import org.jspecify.annotations.NullMarked;
