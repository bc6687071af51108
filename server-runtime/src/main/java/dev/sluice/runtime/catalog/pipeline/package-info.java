/** Stores versioned pipelines, publishes new versions, and looks them up. */
@NullMarked
package dev.sluice.runtime.catalog.pipeline;

import org.jspecify.annotations.NullMarked;
