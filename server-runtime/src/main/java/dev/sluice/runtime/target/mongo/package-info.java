/** Delivers to MongoDB collections. */
@NullMarked
package dev.sluice.runtime.target.mongo;

import org.jspecify.annotations.NullMarked;
