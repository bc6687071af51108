/** Versioned pipelines and their connectors: looking them up, publishing them, and bundles. */
@NullMarked
package dev.sluice.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
