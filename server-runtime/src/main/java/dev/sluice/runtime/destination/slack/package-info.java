/** Posts records to Slack channels. */
@NullMarked
package dev.sluice.runtime.destination.slack;

import org.jspecify.annotations.NullMarked;
