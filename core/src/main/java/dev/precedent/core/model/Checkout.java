package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/**
 * The git repository around a folder, as the disk showed it.
 *
 * @param main the root of the main checkout
 * @param linked whether the folder is in a linked worktree, rather than in the main checkout
 * @param remote its {@linkplain Remotes remote}, if it has one
 */
public record Checkout(
        String main, boolean linked, @Nullable String remote) {}
