/** The one engine. Events, file rows, replays and previews all run through it. It does no I/O. */
@NullMarked
package dev.sluice.domain.engine;

import org.jspecify.annotations.NullMarked;
