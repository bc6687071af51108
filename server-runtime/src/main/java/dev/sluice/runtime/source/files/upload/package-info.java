/** Lets clients that hold no storage credential upload to the raw bucket, and look into it. */
@NullMarked
package dev.sluice.runtime.source.files.upload;

import org.jspecify.annotations.NullMarked;
