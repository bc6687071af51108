/** The edit in progress: its text, its history, its problems, and how it outlives the console. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.draft;

import org.jspecify.annotations.NullMarked;
