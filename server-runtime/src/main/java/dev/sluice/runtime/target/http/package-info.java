/** Delivers to HTTP endpoints. */
@NullMarked
package dev.sluice.runtime.target.http;

import org.jspecify.annotations.NullMarked;
