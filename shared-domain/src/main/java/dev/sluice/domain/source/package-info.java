/** Declares the sources that a pipeline fetches from: what each takes, and when. */
@NullMarked
package dev.sluice.domain.source;

import org.jspecify.annotations.NullMarked;
