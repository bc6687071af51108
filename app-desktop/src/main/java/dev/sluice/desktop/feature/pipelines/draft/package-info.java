/** The edit in progress: its text, its undo history, its problems, and its copy on the disk. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.draft;

import org.jspecify.annotations.NullMarked;
