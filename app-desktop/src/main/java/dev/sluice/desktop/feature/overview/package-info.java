/** The Overview screen: traffic, what needs attention, health, alerts, and the search for one message. */
@NullMarked
package dev.sluice.desktop.feature.overview;

import org.jspecify.annotations.NullMarked;
