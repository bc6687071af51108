/** Users with their roles and sign-ins, and the audit log of what they did. */
@NullMarked
package dev.sluice.desktop.feature.access.users;

import org.jspecify.annotations.NullMarked;
