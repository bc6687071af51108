/** The admin API of a pipeline's sources. */
@NullMarked
package dev.sluice.domain.api.source;

import org.jspecify.annotations.NullMarked;
