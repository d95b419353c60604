/** The Greek letters that may name a variable, by the name that plain text and LaTeX share. */
export const GREEK: ReadonlyMap<string, string> = new Map(
  `alpha α, beta β, gamma γ, delta δ, epsilon ε, zeta ζ, eta η, theta θ, iota ι, kappa κ, lambda λ, mu μ, nu ν, xi ξ,
   rho ρ, sigma σ, tau τ, upsilon υ, phi φ, chi χ, psi ψ, omega ω, Gamma Γ, Delta Δ, Theta Θ, Lambda Λ, Xi Ξ, Phi Φ,
   Psi Ψ, Omega Ω, hbar ħ`
    .split(/,\s+/)
    .map((entry) => [entry.slice(0, -2), entry.slice(-1)]),
);
