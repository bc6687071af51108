/** Stores file runs: admits each object version once, keeps the receipts, and serves the API for them. */
@NullMarked
package dev.sluice.runtime.source.files.run;

import org.jspecify.annotations.NullMarked;
