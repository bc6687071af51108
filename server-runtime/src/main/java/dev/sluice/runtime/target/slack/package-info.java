/** Posts records to Slack channels. */
@NullMarked
package dev.sluice.runtime.target.slack;

import org.jspecify.annotations.NullMarked;
