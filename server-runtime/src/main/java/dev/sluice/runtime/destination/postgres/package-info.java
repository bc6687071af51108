/** Delivers to PostgreSQL tables. */
@NullMarked
package dev.sluice.runtime.destination.postgres;

import org.jspecify.annotations.NullMarked;
