/** Finds the documents of keys in a MongoDB collection, and follows their earlier versions through the notes. */
@NullMarked
package dev.sluice.runtime.target.mongo.history;

import org.jspecify.annotations.NullMarked;
