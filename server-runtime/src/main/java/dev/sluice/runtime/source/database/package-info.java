/** Pulls the new and changed rows of a table or a query, and stores them as a file of JSON Lines. */
@NullMarked
package dev.sluice.runtime.source.database;

import org.jspecify.annotations.NullMarked;
