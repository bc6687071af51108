/** Delivers to PostgreSQL tables. */
@NullMarked
package dev.sluice.runtime.target.postgres;

import org.jspecify.annotations.NullMarked;
