/** Gives the domain's {@code Suggester} a selection's failed records and a sample of their files. */
@NullMarked
package dev.sluice.runtime.failure.suggest;

import org.jspecify.annotations.NullMarked;
