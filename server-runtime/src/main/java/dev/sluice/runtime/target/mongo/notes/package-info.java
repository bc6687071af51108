/** Keeps, in Sluice's own database, what loads wrote to MongoDB collections and what their writes replaced. */
@NullMarked
package dev.sluice.runtime.target.mongo.notes;

import org.jspecify.annotations.NullMarked;
