/** Pipelines and bundles: their checked form, and how it is read from what people write. */
@NullMarked
package dev.sluice.domain.model.pipeline;

import org.jspecify.annotations.NullMarked;
