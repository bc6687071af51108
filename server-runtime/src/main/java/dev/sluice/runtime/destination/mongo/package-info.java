/** Delivers to MongoDB collections. */
@NullMarked
package dev.sluice.runtime.destination.mongo;

import org.jspecify.annotations.NullMarked;
