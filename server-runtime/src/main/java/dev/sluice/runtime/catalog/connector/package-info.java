/** Stores each project's connectors, hides their secrets, and limits what an admin may connect to. */
@NullMarked
package dev.sluice.runtime.catalog.connector;

import org.jspecify.annotations.NullMarked;
