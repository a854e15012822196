package dev.precedent.core.request;

import dev.precedent.core.model.Param;

/** Adds the team's history to a query. */
public record TeamSwitch(
        @Param(
                name = "team",
                listed = false,
                help = "Also what the team has published; needs team.url.",
                hint = "Also colleagues' sessions")
        boolean on)
        implements Param.Group {}
