/** The Access screen: organisations, projects, their task queues and their API keys. */
@NullMarked
package dev.sluice.desktop.feature.access;

import org.jspecify.annotations.NullMarked;
