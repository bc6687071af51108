/** The log of who changed, uploaded, exported, replayed or deleted what. */
@NullMarked
package dev.sluice.runtime.auth.audit;

import org.jspecify.annotations.NullMarked;
