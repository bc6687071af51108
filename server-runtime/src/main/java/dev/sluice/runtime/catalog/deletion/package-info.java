/** Deletes pipelines, projects and organisations: it closes their pipelines, waits, deletes, and cleans up later. */
@NullMarked
package dev.sluice.runtime.catalog.deletion;

import org.jspecify.annotations.NullMarked;
