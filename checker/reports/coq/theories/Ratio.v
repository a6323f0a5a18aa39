From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(** * Proofs *)
(** ** Some assignment does as well as a random one: 3m/4 for clauses of two literals *)

Fixpoint density (k : nat) (f : list bool -> bool) : R :=
  match k with
  | O => if f [] then 1 else 0
  | S k => (density k (fun t => f (true :: t)) + density k (fun t => f (false :: t))) / 2
  end.

(* The chance that c is satisfied, if the variables below k follow a and the others are random. *)
Fixpoint chance (k : nat) (a : nat -> bool) (c : list literal) (f : list bool -> bool) : R :=
  match c with
  | [] => if f [] then 1 else 0
  | l :: c => let given b := chance k a c (fun t => f (b :: t)) in
              if (fst l <? k)%nat then given (value a l) else (given true + given false) / 2
  end.

Definition assign (a : nat -> bool) k b v := if (v =? k)%nat then b else a v.

Lemma chance_none a c : forall f, chance 0 a c f = density (length c) f.
Proof. induction c; intros f; simpl; now rewrite ?IHc. Qed.

Lemma chance_all n a c : (forall v, In v (map fst c) -> (v < n)%nat) ->
  forall f, chance n a c f = if f (map (value a) c) then 1 else 0.
Proof.
  induction c as [|l c IH]; simpl; intros B f; [easy|].
  rewrite (proj2 (Nat.ltb_lt _ _)), IH; auto.
Qed.

Lemma chance_other k a b c : ~ In k (map fst c) ->
  forall f, chance (S k) (assign a k b) c f = chance k a c f.
Proof.
  induction c as [|[v negated] c IH]; simpl; intros absent f; [easy|].
  rewrite !IH by tauto. unfold value, assign. simpl.
  destruct (Nat.ltb_spec v (S k)), (Nat.ltb_spec v k), (Nat.eqb_spec v k); easy || lia.
Qed.

Lemma chance_step k a c : NoDup (map fst c) -> forall f, chance k a c f =
  /2 * chance (S k) (assign a k true) c f + /2 * chance (S k) (assign a k false) c f.
Proof.
  induction c as [|[v negated] c IH]; simpl; intros D f; [lra|]. inversion D as [|? ? absent D'].
  unfold value. simpl. unfold assign at 2 6.
  destruct (Nat.ltb_spec v (S k)), (Nat.ltb_spec v k), (Nat.eqb_spec v k) as [->|]; try lia.
  - now apply IH.
  - rewrite !chance_other by easy. destruct negated; simpl; lra.
  - rewrite !(IH D'). lra.
Qed.

Theorem average predicate arity n I : Forall (constraint arity n) I ->
  exists a, satisfied predicate a I >= density arity predicate * INR (length I).
Proof.
  rewrite Forall_forall. intros valid.
  assert (G : forall k, exists a,
    sum (fun c => chance k a c predicate) I >= density arity predicate * INR (length I)).
  { induction k as [|k [a IH]].
    - exists (fun _ => true). rewrite <- sum_const. right. apply sum_ext. intros c C.
      rewrite chance_none. f_equal. now apply valid.
    - erewrite sum_ext in IH by (intros c C; now apply chance_step, valid).
      rewrite sum_linear in IH.
      set (with_ b := sum (fun c => chance (S k) (assign a k b) c predicate) I).
      destruct (Rle_dec (with_ true) (with_ false));
        [exists (assign a k false) | exists (assign a k true)]; unfold with_ in *; lra. }
  destruct (G n) as [a A]. exists a.
  erewrite sum_ext in A by (intros c C; now apply chance_all, valid). exact A.
Qed.

(** ** A hardness factor for the source gives one for the class *)

Lemma satisfied_at_most predicate a I : satisfied predicate a I <= INR (length I).
Proof.
  unfold satisfied.
  induction I; cbn [sum length]; [simpl | rewrite S_INR; destruct (predicate _)]; lra.
Qed.

Theorem ratio_preserved {H predicate arity} {profit : nat -> list (list literal) -> H -> R}
    {decode A B A' B' factor ratio} :
  let sat := satisfied predicate in let d := density arity predicate in
  (forall n I, Forall (constraint arity n) I -> forall a, exists h,
     profit n I h >= A' * sat a I + B' * (INR (length I) - sat a I)) ->
  (forall n I, Forall (constraint arity n) I -> forall h,
     profit n I h <= A * sat (decode h) I + B * (INR (length I) - sat (decode h) I)) ->
  0 <= B < A /\ 0 < ratio /\ d < 1 /\
  factor * (B + (A - B) * d / ratio) <= B' + (A' - B') * d /\
  factor * (B + (A - B) / ratio) <= A' ->
  forall gamma, 1 <= gamma < factor -> exists gamma', gamma' < ratio /\
  forall n I h, Forall (constraint arity n) I ->
  (forall h', gamma * profit n I h >= profit n I h') ->
  forall a, gamma' * sat (decode h) I >= sat a I.
Proof.
  intros sat d completeness soundness (AB & positive & D & at_d & at_1) gamma G.
  exists (gamma * ratio / factor). split.
  { apply Rmult_lt_reg_r with factor; [lra|]. field_simplify; nra. }
  intros n I h valid near a. set (m := INR (length I)).
  assert (exists b, sat b I >= sat a I /\ sat b I >= d * m) as (b & better & dense).
  { destruct (average predicate _ _ _ valid) as [b Hb]. fold sat d m in Hb.
    destruct (Rle_dec (sat a I) (sat b I)); [exists b | exists a]; lra. }
  destruct (completeness n I valid b) as [best lower]. specialize (near best).
  pose proof (soundness n I valid h) as upper. pose proof (satisfied_at_most predicate b I) as full.
  assert (M : 0 <= m) by apply pos_INR. fold sat m in lower, upper, full.
  set (opt := sat b I) in *. set (found := sat (decode h) I) in *.
  (* Both sides are linear in opt, so what holds at d * m and at m holds between them. *)
  assert (between : factor * (B * m + (A - B) * opt / ratio) <= A' * opt + B' * (m - opt)).
  { apply Rmult_le_compat_l with (r := m - opt) in at_d; [|lra].
    apply Rmult_le_compat_l with (r := opt - d * m) in at_1; [|lra].
    apply Rmult_le_reg_l with (1 - d); lra. }
  apply Rmult_le_compat_l with (r := gamma) in upper; [|lra].
  assert (gamma * (B * m) <= factor * (B * m)) by (apply Rmult_le_compat_r; nra).
  assert (key : factor * opt / ratio <= gamma * found) by (apply Rmult_le_reg_l with (A - B); lra).
  enough (opt <= gamma * ratio / factor * found) by lra.
  replace opt with (ratio / factor * (factor * opt / ratio)) by (field; lra).
  apply Rmult_le_compat_l with (r := ratio / factor) in key; [lra|].
  apply Rlt_le, Rdiv_lt_0_compat; lra.
Qed.
