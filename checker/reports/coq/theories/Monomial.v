From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Paired.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

Definition place := place_among false.
(* A conjunction of literals x_i and not x_i. It makes v true unless it demands 0 at v. *)
Record hypothesis := { needs_one : nat -> bool; needs_zero : nat -> bool }.
Definition contains (d : nat) (h : hypothesis) (x : nat -> bool) : bool :=
  forallb (fun i => implb (needs_one h i) (x i) && implb (needs_zero h i) (negb (x i))) (seq 0 d).
Definition decode (h : hypothesis) (v : nat) : bool := negb (needs_zero h (2 * v)).

(** * Proofs *)
(** ** Monomials *)

Definition rule_of (h : hypothesis) (i : nat) : rule :=
  (negb (needs_one h i), negb (needs_zero h i)).

Lemma contains_obeys d h x :
  contains d h x = forallb (fun i => obeys false (rule_of h i) (x i)) (seq 0 d).
Proof.
  apply forallb_same. intros i _. unfold rule_of.
  now destruct (x i), (needs_one h i), (needs_zero h i).
Qed.

Lemma class_bounds gadget :
  bounds (fun n => contains (dimension n)) place decode gadget (check_rules false false gadget).
Proof. now apply (paired_bounds _ _ _ _ contains_obeys). Qed.

Lemma class_encodes : encodes (fun n => contains (dimension n)) place (paired_holds false).
Proof.
  apply (paired_encodes _ _ _ contains_obeys). intros allowed.
  exists {| needs_one i := false; needs_zero i := negb (allowed i) |}.
  intros i. unfold rule_of. simpl. now rewrite negb_involutive.
Qed.
