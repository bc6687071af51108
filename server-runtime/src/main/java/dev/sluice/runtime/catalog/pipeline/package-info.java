/** Versioned pipelines and their connectors: looking them up, publishing them, and bundles. */
@NullMarked
package dev.sluice.runtime.catalog.pipeline;

import org.jspecify.annotations.NullMarked;
