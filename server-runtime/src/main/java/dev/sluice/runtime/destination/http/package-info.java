/** Delivers to HTTP endpoints. */
@NullMarked
package dev.sluice.runtime.destination.http;

import org.jspecify.annotations.NullMarked;
