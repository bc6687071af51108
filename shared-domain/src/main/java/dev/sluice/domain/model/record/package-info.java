/** What the engine knows of one record: keys into it, its metadata, and what can be wrong with it. */
@NullMarked
package dev.sluice.domain.model.record;

import org.jspecify.annotations.NullMarked;
