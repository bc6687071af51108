/** Sends alerts and reports by e-mail. No pipeline delivers records to it. */
@NullMarked
package dev.sluice.runtime.target.smtp;

import org.jspecify.annotations.NullMarked;
