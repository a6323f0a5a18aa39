From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(** * Proofs *)
(** ** A gap for the source gives a hardness factor for the class *)

Theorem gap_preserved {H predicate arity} {profit : nat -> list (list literal) -> H -> R}
    {decode A B A' B' factor c s} :
  let sat := satisfied predicate in
  (forall n I, Forall (constraint arity n) I -> forall a, exists h,
     profit n I h >= A' * sat a I + B' * (INR (length I) - sat a I)) ->
  (forall n I, Forall (constraint arity n) I -> forall h,
     profit n I h <= A * sat (decode h) I + B * (INR (length I) - sat (decode h) I)) ->
  0 <= B < A /\ B' <= A' /\ 0 < s /\ factor * (B + (A - B) * s) <= B' + (A' - B') * c ->
  forall gamma, 1 <= gamma < factor -> exists delta, delta > 0 /\
  forall n I h, Forall (constraint arity n) I ->
  (forall h', gamma * profit n I h >= profit n I h') ->
  (exists a, sat a I >= (c - delta) * INR (length I)) ->
  sat (decode h) I >= (s + delta) * INR (length I).
Proof.
  intros sat completeness soundness (AB & AB' & positive & gap) gamma G.
  assert (slope : 0 < gamma * (A - B)) by nra. assert (0 < B + (A - B) * s) by nra.
  set (delta := (factor - gamma) * (B + (A - B) * s) / (gamma * (A - B) + (A' - B'))).
  assert (D : delta * (gamma * (A - B) + (A' - B')) = (factor - gamma) * (B + (A - B) * s))
    by (unfold delta; field; lra).
  exists delta. split; [apply Rdiv_lt_0_compat; nra|]. clearbody delta.
  intros n I h valid near [a good]. destruct (completeness n I valid a) as [best lower].
  specialize (near best). pose proof (soundness n I valid h) as upper.
  pose proof (pos_INR (length I)) as M. set (m := INR (length I)) in *.
  apply Rmult_le_compat_l with (r := gamma) in upper; [|lra].
  apply Rmult_le_compat_l with (r := m) in gap; [|lra].
  apply Rmult_ge_compat_l with (r := A' - B') in good; [|lra].
  apply (f_equal (Rmult m)) in D. apply Rle_ge, Rmult_le_reg_l with (gamma * (A - B)); lra.
Qed.
