/** Publishing, comparing and rolling back versions, and settling a conflict between two edits. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.versions;

import org.jspecify.annotations.NullMarked;
