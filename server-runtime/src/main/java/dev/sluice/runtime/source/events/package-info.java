/** Keeps the events of stream sources in the inbox, and runs them through their pipelines in batches. */
@NullMarked
package dev.sluice.runtime.source.events;

import org.jspecify.annotations.NullMarked;
